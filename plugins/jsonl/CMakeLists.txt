bundled_plugin(jsonl)
