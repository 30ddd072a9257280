#include <dlfcn.h>

#include "transit_microhttpd.h"

bool transit_mhd_load(void *library, transit_mhd_functions *functions) {
#define TRANSIT_LOAD(name) \
    if (!(functions->name = dlsym(library, #name))) return false;
    TRANSIT_MHD_FUNCTIONS(TRANSIT_LOAD)
    return true;
}

struct MHD_Daemon *transit_mhd_start(transit_mhd_functions mhd, transit_mhd_options options) {
    return mhd.MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_AUTO | MHD_USE_ITC,
        0, NULL, NULL, options.on_request, options.context,
        MHD_OPTION_LISTEN_SOCKET, options.socket,
        MHD_OPTION_CONNECTION_LIMIT, options.most_connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, options.bytes_per_connection,
        MHD_OPTION_NOTIFY_CONNECTION, options.on_connection, options.context,
        MHD_OPTION_NOTIFY_COMPLETED, options.on_reply_sent, options.context,
        MHD_OPTION_END);
}

int transit_mhd_socket(transit_mhd_functions mhd, struct MHD_Connection *connection) {
    return mhd.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

void *transit_mhd_socket_context(transit_mhd_functions mhd, struct MHD_Connection *connection) {
    return mhd.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}
