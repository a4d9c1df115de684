/* Keeps libxml2 from printing, without disturbing a program that embeds us and uses it too. */
#ifndef JUNIT_XML_GUARD_H
#define JUNIT_XML_GUARD_H

#include <libxml/xmlerror.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError xml_error;
#else
typedef xmlError xml_error;
#endif

/* The error handlers that the calling thread had before. */
typedef struct xml_guard {
    xmlGenericErrorFunc generic;
    void *generic_context;
    xmlStructuredErrorFunc structured;
    void *structured_context;
} xml_guard;

/* Every use of libxml2 stands between these two, within one callback: its handlers belong to the
 * thread, and the next callback may come on another. A failed allocation is passed to the core. */
xml_guard xml_guard_enter(void);
void xml_guard_leave(xml_guard guard);

#endif
