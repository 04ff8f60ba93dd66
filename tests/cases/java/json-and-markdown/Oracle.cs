// references: sdk:Newtonsoft.Json.dll powershell:Markdig.Signed.dll
using Markdig;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using static System.Console;

Write(Markdown.ToHtml("# Title\n\n~~old~~ *new*", new MarkdownPipelineBuilder().UseEmphasisExtras().Build()));
WriteLine(Markdown.Parse("one\n\ntwo").Count);

JObject order = JObject.Parse("{\"id\": 7, \"lines\": [1.5, 2]}");
order.Add("note", new JValue("urgent"));
WriteLine((int)order["id"] + 1);
foreach (JProperty property in order.Properties())
{
    WriteLine(property.Name + " " + property.Value.Type);
}

WriteLine(order.ToString(Formatting.None));
WriteLine(JsonConvert.DeserializeObject<int>("41") + 1);
try { JObject.Parse("{\n  oops"); } catch (JsonReaderException error) { WriteLine(error.LineNumber + " " + error.Message); }
