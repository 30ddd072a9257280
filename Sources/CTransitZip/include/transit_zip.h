// libzip, zlib and ISA-L, loaded on first use: linking libzip alone would add a third to the time of a query.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <zip.h>

#define TRANSIT_ZIP_FUNCTIONS(F) \
    F(zip_open) F(zip_close) F(zip_discard) F(zip_strerror) F(zip_get_num_entries) F(zip_stat_index) \
    F(zip_fopen_index) F(zip_fread) F(zip_fclose) F(zip_file_strerror) F(zip_source_function) F(zip_source_free) \
    F(zip_file_add) F(zip_set_file_compression) F(zip_register_cancel_callback_with_state)

typedef struct {
#define TRANSIT_DECLARE(name) __typeof__(name) *name;
    TRANSIT_ZIP_FUNCTIONS(TRANSIT_DECLARE)
#undef TRANSIT_DECLARE
    unsigned long (*crc32)(unsigned long crc, const unsigned char *bytes, unsigned count);
} transit_zip_functions;

/// Finds the functions in an open libzip. False if one is missing.
bool transit_zip_load(void *library, transit_zip_functions *functions);

typedef struct transit_inflater transit_inflater;

/// An inflater of raw deflate data from an open ISA-L, to be released with free(). NULL if there can be none.
transit_inflater *transit_inflater_create(void *library);

typedef struct {
    size_t consumed;
    size_t produced;
    /// Of all output so far.
    uint32_t crc32;
    bool finished;
    bool failed;
} transit_inflate_result;

transit_inflate_result transit_inflate(
    transit_inflater *inflater, void *input, uint32_t input_count, void *output, uint32_t output_count);

/// Deflates some bytes with an open ISA-L, as whole blocks that more may follow, and adds them to `crc32`. Returns the
/// size of the output, or 0 on failure.
size_t transit_deflate(
    void *library, const void *input, uint32_t input_count, void *output, uint32_t output_count, uint32_t *crc32);
