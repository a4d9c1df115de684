/* Starts libxml2 and routes its errors. */
#include "xml_guard.h"

#include <libxml/globals.h>
#include <libxml/parser.h>
#include <testconv/base.h>

/* A parser has a handler of its own for bad input, and a converter returns its errors. That leaves
 * only one cause for these two. */
static void on_generic_error(void *context, const char *format, ...) { tc_out_of_memory(); }

static void on_structured_error(void *context, xml_error *error) {
    if (error->domain != XML_FROM_I18N || error->code == XML_ERR_NO_MEMORY)
        tc_out_of_memory();
}

xml_guard xml_guard_enter(void) {
    xml_guard guard = {xmlGenericError, xmlGenericErrorContext, xmlStructuredError,
                       xmlStructuredErrorContext};
    xmlSetGenericErrorFunc(NULL, on_generic_error);
    xmlSetStructuredErrorFunc(NULL, on_structured_error);
    return guard;
}

void xml_guard_leave(xml_guard guard) {
    xmlSetGenericErrorFunc(guard.generic_context, guard.generic);
    xmlSetStructuredErrorFunc(guard.structured_context, guard.structured);
}

/* libxml2 must start on one thread before others use it, and the loader runs this just once. */
__attribute__((constructor)) static void start_libxml2(void) {
    xml_guard guard = xml_guard_enter();
    xmlInitParser();
    xml_guard_leave(guard);
}
