bundled_plugin(console)
