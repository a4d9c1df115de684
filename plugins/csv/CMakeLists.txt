bundled_plugin(csv)
