bundled_plugin(markdown)
