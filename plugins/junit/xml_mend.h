/* Rewrites what test tools put in their reports and XML does not allow, so that libxml2 takes it.
 * Lines keep their numbers. */
#ifndef JUNIT_XML_MEND_H
#define JUNIT_XML_MEND_H

#include <testconv/containers.h>

/* A DOCTYPE becomes a processing instruction with this name, so it can declare nothing. */
#define XML_DOCTYPE_TARGET "doctype-was-here"

typedef enum xml_section { XML_IN_MARKUP, XML_IN_CDATA, XML_IN_COMMENT } xml_section;

/* Appends the mended start of `text` to `mended`, and returns how many bytes that used: all if
 * `last`, or else all but a few. `section` carries over from call to call. */
size_t xml_mend(xml_section *section, tc_str text, bool last, tc_buf *mended);
/* Gives parsed text its control characters back. Returns `text`, or the contents of `room`. */
tc_str xml_unmend(tc_str text, tc_buf *room);

#endif
