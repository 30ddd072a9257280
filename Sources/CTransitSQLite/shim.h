// What Swift cannot import from sqlite3.h: a macro that casts, and variadic functions.
#pragma once
#include <sqlite3.h>

static inline sqlite3_destructor_type transit_sqlite_transient(void) {
    return SQLITE_TRANSIENT;
}

static inline int transit_sqlite_disable_memory_statistics(void) {
    return sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

static inline void transit_sqlite_set_table_error(sqlite3_vtab *table, const char *message) {
    sqlite3_free(table->zErrMsg);
    table->zErrMsg = sqlite3_mprintf("%s", message);
}

static inline int transit_sqlite_set_flag(sqlite3 *connection, int option, int value) {
    return sqlite3_db_config(connection, option, value, (int *)0);
}

// SQLite 3.38 added these two. They are weak, so that a program which is built with it still starts on an older one.
#if SQLITE_VERSION_NUMBER >= 3038000
#pragma weak sqlite3_vtab_in
#pragma weak sqlite3_vtab_rhs_value
#endif

// Whether a constraint is an IN: 1 or 0, or -1 where SQLite cannot say.
static inline int transit_sqlite_constraint_is_in(sqlite3_index_info *info, int constraint) {
#if SQLITE_VERSION_NUMBER >= 3038000
    if (sqlite3_vtab_in) return sqlite3_vtab_in(info, constraint, -1) != 0;
#endif
    return -1;
}

// Whether a constraint's value is known before the statement runs. It is 0 where SQLite cannot say.
static inline int transit_sqlite_constraint_is_constant(sqlite3_index_info *info, int constraint) {
#if SQLITE_VERSION_NUMBER >= 3038000
    sqlite3_value *value;
    if (sqlite3_vtab_rhs_value) return sqlite3_vtab_rhs_value(info, constraint, &value) == SQLITE_OK;
#endif
    return 0;
}
