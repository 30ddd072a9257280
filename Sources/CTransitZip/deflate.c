#include <dlfcn.h>
#include <stdlib.h>

#include "transit_zip.h"

#if __has_include(<isa-l/igzip_lib.h>)
#include <isa-l/igzip_lib.h>

size_t transit_deflate(
    void *library, const void *input, uint32_t input_count, void *output, uint32_t output_count, uint32_t *crc32) {
    __typeof__(isal_deflate_stateless_init) *initialize = dlsym(library, "isal_deflate_stateless_init");
    __typeof__(isal_deflate_stateless) *deflate = dlsym(library, "isal_deflate_stateless");
    uint32_t (*update_crc32)(uint32_t, const void *, uint64_t) = dlsym(library, "crc32_gzip_refl");
    // It starts as zeros, since ISA-L 2.30 leaves some settings as it finds them, and then deflates poorly.
    struct {
        struct isal_zstream stream;
        uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
    } *work = initialize && deflate && update_crc32 ? calloc(1, sizeof *work) : NULL;
    if (!work) return 0;
    struct isal_zstream *stream = &work->stream;
    initialize(stream);
    // On stop times, level 3 takes over twice as long, and saves 4%.
    stream->level = 2;
    stream->level_buf = work->tables;
    stream->level_buf_size = sizeof work->tables;
    stream->flush = FULL_FLUSH;
    stream->next_in = (uint8_t *)input;
    stream->avail_in = input_count;
    stream->next_out = output;
    stream->avail_out = output_count;
    size_t produced = deflate(stream) == COMP_OK ? stream->total_out : 0;
    free(work);
    *crc32 = update_crc32(*crc32, input, input_count);
    return produced;
}

#else

size_t transit_deflate(
    void *library, const void *input, uint32_t input_count, void *output, uint32_t output_count, uint32_t *crc32) {
    return 0;
}

#endif
