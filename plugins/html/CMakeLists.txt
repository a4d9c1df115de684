bundled_plugin(html)
bundled_page(html)
