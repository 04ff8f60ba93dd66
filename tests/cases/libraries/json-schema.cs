// references: powershell:JsonSchema.Net.dll powershell:JsonPointer.Net.dll powershell:Json.More.dll powershell:Humanizer.dll
// Validates documents with JsonSchema.Net, which leans on System.Text.Json's nodes, converters and generated metadata.
using System;
using System.Text.Json;
using System.Text.Json.Nodes;
using Json.More;
using Json.Pointer;
using Json.Schema;

static class Program
{
    const string Schema = """
        {
          "$schema": "https://json-schema.org/draft/2020-12/schema", "$id": "https://example.org/order",
          "type": "object", "required": ["id", "lines"], "additionalProperties": false,
          "properties": {
            "id": { "type": "string", "format": "uuid" },
            "placed": { "type": "string", "format": "date-time" },
            "state": { "enum": ["open", "closed"] },
            "lines": { "type": "array", "minItems": 1, "uniqueItems": true, "items": { "$ref": "#/$defs/line" } }
          },
          "$defs": { "line": { "properties": { "sku": { "pattern": "^[A-Z]{3}-\\d+$" }, "price": { "multipleOf": 0.05, "exclusiveMinimum": 0 } } } }
        }
        """;

    static void Main()
    {
        JsonSchema schema = JsonSchema.FromText(Schema);
        var options = new EvaluationOptions { OutputFormat = OutputFormat.List, RequireFormatValidation = true };
        foreach (string document in new[]
        {
            """{ "id": "6f9619ff-8b86-d011-b42d-00c04fc964ff", "placed": "2024-02-29T10:00:00Z", "lines": [{ "sku": "ABC-1", "price": 1.15 }] }""",
            """{ "id": "7", "state": "lost", "extra": 1, "lines": [{ "sku": "abc", "price": 0.07 }, { "sku": "abc", "price": 0.07 }] }""",
            "[]",
        })
        {
            Console.WriteLine(JsonSerializer.Serialize(schema.Evaluate(JsonNode.Parse(document), options)));
        }

        Console.WriteLine(JsonSerializer.Serialize(schema));
        Console.WriteLine(MetaSchemas.Draft202012.Evaluate(JsonNode.Parse(Schema)).IsValid);
        JsonSchema built = new JsonSchemaBuilder().Type(SchemaValueType.Integer).Maximum(10).Not(new JsonSchemaBuilder().Const(3));
        Console.WriteLine($"{JsonSerializer.Serialize(built)} {built.Evaluate(JsonNode.Parse("3")).IsValid} {built.Evaluate(JsonNode.Parse("4")).IsValid}");
        JsonPointer.Parse("/$defs/line/properties/price").TryEvaluate(JsonNode.Parse(Schema), out JsonNode found);
        Console.WriteLine(found.AsJsonString() + found.IsEquivalentTo(JsonNode.Parse("""{ "exclusiveMinimum": 0.0, "multipleOf": 5e-2 }""")));
    }
}
