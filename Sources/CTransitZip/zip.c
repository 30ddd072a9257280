#include <dlfcn.h>

#include "transit_zip.h"

bool transit_zip_load(transit_zip_functions *functions) {
    // Debian numbers the same interface 4 where other systems number it 5.
    void *library = dlopen("libzip.so.5", RTLD_LAZY);
    if (!library) library = dlopen("libzip.so.4", RTLD_LAZY);
    if (!library) return false;
#define TRANSIT_LOAD(name) \
    if (!(functions->name = dlsym(library, #name))) return false;
    TRANSIT_ZIP_FUNCTIONS(TRANSIT_LOAD)
    // dlsym also searches the libraries that libzip needs, and zlib is always one.
    TRANSIT_LOAD(crc32)
    return true;
}
