pluginManagement {
    repositories {
        maven { url = uri("../../dist/maven") }
    }
}

rootProject.name = "versions"
