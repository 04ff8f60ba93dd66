import java.util.List;
import java.util.Map;
import markdig.Markdown;
import markdig.MarkdownPipeline;
import markdig.MarkdownPipelineBuilder;
import markdig.syntax.HeadingBlock;
import markdig.syntax.MarkdownDocument;
import markdig.syntax.MarkdownObjectExtensions;
import newtonsoft.json.Formatting;
import newtonsoft.json.JsonConvert;
import newtonsoft.json.JsonReaderException;
import newtonsoft.json.dotnet.TypeToken;
import newtonsoft.json.linq.JObject;
import newtonsoft.json.linq.JToken;

/** Reads a release from JSON with Newtonsoft.Json, and renders its notes with Markdig. */
public class ReleaseNotes {
  public static void main(String[] args) {
    JObject release =
        JObject.parse("{'version': 7, 'changes': ['~~slow~~ *fast*', 'smaller'], 'votes': [3, 5]}");
    StringBuilder notes = new StringBuilder("# Version " + release.get("version").toInt32() + "\n");
    for (JToken change : release.get("changes").children()) {
      notes.append("- ").append(change).append('\n');
    }

    MarkdownPipeline pipeline = new MarkdownPipelineBuilder().useEmphasisExtras().build();
    System.out.print(Markdown.toHtml(notes.toString(), pipeline));
    MarkdownDocument document = Markdown.parse(notes.toString());
    for (HeadingBlock heading :
        MarkdownObjectExtensions.descendants(HeadingBlock.class, document)) {
      System.out.println("a heading of level " + heading.getLevel());
    }

    List<Integer> votes = release.get("votes").toObject(new TypeToken<List<Integer>>() {}.type());
    System.out.println(JsonConvert.serializeObject(Map.of("votes", List.of(votes.get(1), "many"))));
    release.add("stable", JToken.from(true));
    System.out.println(release.toString(Formatting.None));
    try {
      JObject.parse("{\n  oops");
    } catch (JsonReaderException error) {
      System.out.println(error.getLineNumber() + " " + error.getMessage());
    }
  }
}
