// libmicrohttpd, loaded on first use: it brings a TLS library with it, which no query should have to load.
#pragma once
#include <ifaddrs.h>
#include <microhttpd.h>
#include <net/if.h>
#include <stdbool.h>

#define TRANSIT_MHD_FUNCTIONS(F) \
    F(MHD_start_daemon) F(MHD_stop_daemon) F(MHD_get_connection_info) \
    F(MHD_get_connection_values_n) F(MHD_lookup_connection_value) \
    F(MHD_create_response_from_buffer) F(MHD_add_response_header) F(MHD_queue_response) F(MHD_destroy_response)

typedef struct __attribute__((swift_attr("@Sendable"))) {
#define TRANSIT_DECLARE(name) __typeof__(name) *name;
    TRANSIT_MHD_FUNCTIONS(TRANSIT_DECLARE)
#undef TRANSIT_DECLARE
} transit_mhd_functions;

/// Finds the functions in an open libmicrohttpd. False if one is missing.
bool transit_mhd_load(void *library, transit_mhd_functions *functions);

// Swift sees these under other names or types from one system or release to the next.
static const enum MHD_Result transit_mhd_yes = MHD_YES, transit_mhd_no = MHD_NO;
static const enum MHD_ValueKind transit_mhd_header = MHD_HEADER_KIND, transit_mhd_query = MHD_GET_ARGUMENT_KIND;
static const enum MHD_ConnectionNotificationCode transit_mhd_connected = MHD_CONNECTION_NOTIFY_STARTED;
static const enum MHD_ResponseMemoryMode transit_mhd_copying = MHD_RESPMEM_MUST_COPY;
static const int transit_stream_socket = SOCK_STREAM;

// Swift cannot call variadic functions, so what needs them is here.

typedef struct {
    /// It is listening already, and becomes the daemon's.
    int socket;
    unsigned most_connections;
    /// For the headers of a request and of its reply.
    size_t bytes_per_connection;
    MHD_NotifyConnectionCallback on_connection;
    MHD_AccessHandlerCallback on_request;
    MHD_RequestCompletedCallback on_reply_sent;
    void *context;
} transit_mhd_options;

/// Starts a daemon that has a thread for each connection, and logs nothing.
struct MHD_Daemon *transit_mhd_start(transit_mhd_functions mhd, transit_mhd_options options);

int transit_mhd_socket(transit_mhd_functions mhd, struct MHD_Connection *connection);

/// What `on_connection` has kept with a connection.
void *transit_mhd_socket_context(transit_mhd_functions mhd, struct MHD_Connection *connection);
