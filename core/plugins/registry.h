/* The formats that loaded plugins offer. */
#ifndef CORE_PLUGINS_REGISTRY_H
#define CORE_PLUGINS_REGISTRY_H

#include <testconv/convert.h>

/* Copies the plugin's formats into the context, in today's layout. Returns NULL, or why not; the
 * reason lasts as long as the context. */
const char *registry_add(tc_context *context, const tc_plugin *plugin, const char *path);
/* Appends "a, b, c": the formats that can be read, or those that can be written. */
void registry_list(const tc_context *context, bool readers, tc_buf *names);

#endif
