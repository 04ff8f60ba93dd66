plugins {
    application
    id("dev.cil2jvm") version "0.1.0"
}

dotnet {
    assemblies.from("libs/NuGet.Versioning.dll")
}

application {
    mainClass = "example.Versions"
}
