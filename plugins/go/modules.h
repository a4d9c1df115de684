/* Maps packages and the paths in a log to the files of the source tree, through go.mod. */
#ifndef GO_MODULES_H
#define GO_MODULES_H

#include <testconv/reader.h>

/* Starts as all zeros. The tree is read when it is first needed. */
typedef struct go_modules {
    tc_buf root;   /* the folder that paths are relative to */
    tc_buf list;   /* of go_module */
    tc_arena text; /* their strings */
    bool searched; /* for modules below the root */
    tc_buf path;   /* scratch */
} go_modules;

/* The path of the module at the root, if it holds the package; else empty. */
tc_str go_modules_main(go_modules *modules, tc_source *source, tc_str package);
/* Makes a location in that package relative to the root, if the file is there. The new file name
 * lasts until the next call. */
void go_modules_locate(go_modules *modules, tc_source *source, tc_str package,
                       tc_location *location);
void go_modules_free(go_modules *modules);

#endif
