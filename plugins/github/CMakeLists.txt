bundled_plugin(github)
