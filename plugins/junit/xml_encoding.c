/* Has libxml2 convert a document to UTF-8. */
#include "xml_encoding.h"

#include <stdio.h>

enum { LONGEST_CHARACTER = 8 };

/* Nothing for UTF-8. A declaration that can be read byte by byte is not in UTF-16 either. */
static tc_str declared_name(tc_str head) {
    if (tc_str_starts(head, TC_STR("\uFEFF")) || !tc_str_cut(head, TC_STR("<"), NULL, &head) ||
        !tc_str_eat(&head, TC_STR("?xml")) || !tc_str_cut(head, TC_STR("?>"), &head, NULL))
        return TC_STR("");
    tc_str_cut(head, TC_STR("encoding"), NULL, &head);
    tc_str_cut(head, TC_STR("="), NULL, &head);
    head = tc_str_trim(head);
    tc_str_cut(tc_str_skip(head, 1), tc_str_head(head, 1), &head, NULL);
    bool is_unicode = tc_str_starts(head, TC_STR("UTF")) || tc_str_starts(head, TC_STR("utf"));
    return is_unicode ? TC_STR("") : head;
}

tc_str xml_encoding_open(xml_encoding *encoding, tc_str head) {
    xmlCharEncoding marked =
        xmlDetectCharEncoding((const xmlChar *)head.ptr, (int)tc_str_head(head, 4).len);
    tc_str name = marked == XML_CHAR_ENCODING_UTF16LE   ? TC_STR("UTF-16LE")
                  : marked == XML_CHAR_ENCODING_UTF16BE ? TC_STR("UTF-16BE")
                                                        : declared_name(head);
    if (!name.len)
        return name;
    char terminated[64];
    snprintf(terminated, sizeof terminated, "%.*s", TC_ARG(name));
    encoding->handler = xmlFindCharEncodingHandler(terminated);
    encoding->waiting = xmlBufferCreate();
    return encoding->handler ? TC_STR("") : name;
}

bool xml_encoding_convert(xml_encoding *encoding, tc_str bytes, tc_buf *text) {
    if (!encoding->handler || !bytes.len) {
        tc_buf_append(text, bytes);
        return true;
    }
    xmlBuffer *converted = xmlBufferCreate();
    int result = xmlBufferAdd(encoding->waiting, (const xmlChar *)bytes.ptr, (int)bytes.len);
    if (result == 0)
        do
            result = xmlCharEncInFunc(encoding->handler, converted, encoding->waiting);
        while (result > 0);
    tc_buf_append(text, tc_str_make((const char *)xmlBufferContent(converted),
                                    (size_t)xmlBufferLength(converted)));
    xmlBufferFree(converted);
    /* Some converters stop at a bad byte with no error. */
    return result == 0 && xmlBufferLength(encoding->waiting) < LONGEST_CHARACTER;
}

void xml_encoding_close(xml_encoding *encoding) {
    if (encoding->handler)
        xmlCharEncCloseFunc(encoding->handler);
    xmlBufferFree(encoding->waiting);
    *encoding = (xml_encoding){0};
}
