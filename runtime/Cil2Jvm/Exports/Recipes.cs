namespace Cil2Jvm.Exports;

/// <summary>How the instantiations of one definition cross, where generic code has only their runtime type.</summary>
[Untyped]
sealed class Recipe(ClrType definition, string javaName, int toJava, int fromJava, Recipe? next)
{
    public ClrType Definition => definition;

    public string JavaName => javaName;

    public Recipe? Next => next;

    public bool IsOfJdk => Jvm.As<JString>(javaName).indexOf("java.", 0) == 0;

    public int Arity => definition.Definition!.Parameters.Length;

    public object? ToJava(object value, ClrType type) => Tables.Invoke(toJava, value, type);

    public object? FromJava(object value, ClrType type) => Tables.Invoke(fromJava, value, type);
}

/// <summary>The recipes that the compiler's <c>export/recipes.rs</c> chose for this API.</summary>
static class Recipes
{
    /// <summary>By the number of the definition.</summary>
    static readonly JavaArray<Recipe?> Known = new(Tables.Types.Length);

    static Recipe? first;

    static Recipes() => Jvm.AddRecipes();

    /// <summary>Of those with one Java class, the last is what a type token means.</summary>
    public static void Add(ClrType definition, string javaName, int toJava, int fromJava) =>
        Known[definition.Detail] = first = new Recipe(definition, javaName, toJava, fromJava, first);

    public static Recipe? Find(ClrType type) => type.Kind == TypeKind.Named ? Known[type.Detail] : null;

    public static Recipe? Find(JClass javaClass, int arity)
    {
        Recipe? recipe = first;
        while (recipe != null && (recipe.Arity != arity || recipe.JavaName != javaClass.getName()))
        {
            recipe = recipe.Next;
        }

        return recipe;
    }

    /// <summary>The delegate for a Java function whose type nothing states. It takes and gives objects.</summary>
    public static object ToDelegate(object function)
    {
        for (Recipe? recipe = first; recipe != null; recipe = recipe.Next)
        {
            if (recipe.Definition.Has(Traits.Delegate) && JClass.forName(recipe.JavaName).isInstance(function))
            {
                return recipe.FromJava(function, Tokens.OverObjects(recipe.Definition))!;
            }
        }

        return function;
    }
}
