using System.Globalization;
using System.Text;
using Java.Icu;

namespace Cil2Jvm.Overlay;

/// <summary>Normal forms and international domain names. The originals call ICU's C library.</summary>
[Patch(typeof(Interop.Globalization))]
static unsafe class NormalizationPatch
{
    const uint UseStd3AsciiRules = 2;

    [MethodImpl(NoInlining)]
    public static int IsNormalized(NormalizationForm form, char* source, int sourceLength) => Normalizer(form).isNormalized(Text(source, sourceLength)) ? 1 : 0;

    [MethodImpl(NoInlining)]
    public static int NormalizeString(NormalizationForm form, char* source, int sourceLength, char* target, int capacity) =>
        IcuCalls.ReturnLength(Normalizer(form).normalize(Text(source, sourceLength)), target, capacity);

    [MethodImpl(NoInlining)]
    public static int ToAscii(uint flags, char* source, int sourceLength, char* target, int capacity)
    {
        var info = new IdnaInfo();
        string name = Mapping(flags).nameToASCII(Text(source, sourceLength), new JStringBuilder(), info).toString();
        // .NET allows hyphens in a label's third and fourth places.
        int tolerated = info.getErrors().contains(IdnaError.HYPHEN_3_4) ? 1 : 0;
        return info.getErrors().size() == tolerated ? IcuCalls.ReturnLength(name, target, capacity) : 0;
    }

    [MethodImpl(NoInlining)]
    public static int ToUnicode(uint flags, char* source, int sourceLength, char* target, int capacity)
    {
        var info = new IdnaInfo();
        string name = Mapping(flags).nameToUnicode(Text(source, sourceLength), new JStringBuilder(), info).toString();
        return info.getErrors().size() == 0 ? IcuCalls.ReturnLength(name, target, capacity) : 0;
    }

    static Normalizer2 Normalizer(NormalizationForm form) => form switch
    {
        NormalizationForm.FormC => Normalizer2.getNFCInstance(),
        NormalizationForm.FormD => Normalizer2.getNFDInstance(),
        NormalizationForm.FormKC => Normalizer2.getNFKCInstance(),
        _ => Normalizer2.getNFKDInstance(),
    };

    static Idna Mapping(uint flags) => Idna.getUTS46Instance(Idna.CheckContextJ | Idna.NontransitionalToAscii | Idna.NontransitionalToUnicode
        | ((flags & UseStd3AsciiRules) == 0 ? 0 : Idna.UseStd3Rules));

    static JCharSequence Text(char* characters, int length) => Jvm.As<JCharSequence>(IcuCalls.Text(characters, length));
}
