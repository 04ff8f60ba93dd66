import markdig.Markdown;
import markdig.MarkdownExtensions;
import markdig.MarkdownPipelineBuilder;
import newtonsoft.json.Formatting;
import newtonsoft.json.JsonConvert;
import newtonsoft.json.JsonReaderException;
import newtonsoft.json.linq.JObject;
import newtonsoft.json.linq.JProperty;
import newtonsoft.json.linq.JValue;

public class Main {
  public static void main(String[] args) {
    MarkdownPipelineBuilder builder =
        MarkdownExtensions.useEmphasisExtras(new MarkdownPipelineBuilder());
    System.out.print(Markdown.toHtml("# Title\n\n~~old~~ *new*", builder.build()));
    System.out.println(Markdown.parse("one\n\ntwo").getCount());

    JObject order = JObject.parse("{\"id\": 7, \"lines\": [1.5, 2]}");
    order.add("note", new JValue("urgent"));
    System.out.println(order.get("id").toInt32() + 1);
    for (JProperty property : order.properties()) {
      System.out.println(property.getName() + " " + property.getValue().getType());
    }
    System.out.println(order.toString(Formatting.None));
    System.out.println(JsonConvert.deserializeObject(Integer.class, "41") + 1);
    try {
      JObject.parse("{\n  oops");
    } catch (JsonReaderException error) {
      System.out.println(error.getLineNumber() + " " + error.getMessage());
    }
  }
}
