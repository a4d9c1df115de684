bundled_plugin(ctrf)
