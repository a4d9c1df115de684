bundled_plugin(history m)
bundled_page(history)
