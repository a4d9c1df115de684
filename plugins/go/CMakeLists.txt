bundled_plugin(go)
