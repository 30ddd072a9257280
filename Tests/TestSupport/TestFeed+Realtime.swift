extension TestFeed {
    /// A feed to lay realtime messages over, daily in Berlin. `B1` and `B2` are the platforms of the station `BS`.
    ///
    /// | Trip | Route | Calls |
    /// |---|---|---|
    /// | `T` | `R` (1) | A 08:00, B1 08:09 to 08:10, C 08:20, D 08:30, E 08:40; numbered 10 to 50 |
    /// | `U` | `R` | The same, 15 minutes later |
    /// | `back` | `R`, direction 1 | E 09:00, D 09:10, C 09:20 |
    /// | `night` | `N` | A 24:10, C 24:30 |
    /// | `loop` | `L` (a tram) | A 10:00, C 10:10, A 10:20, D 10:30 |
    /// | `exact`, `often` | `F` | F, then G after 10 minutes; every 20 minutes from 12:00 and 14:00, for an hour |
    package static var realtime: TestFeed {
        TestFeed([
            "agency.txt": """
            agency_id,agency_name,agency_url,agency_timezone,agency_lang
            X,Example,https://example.org,Europe/Berlin,de
            Y,Trams,https://example.org/trams,Europe/Berlin,de
            """,
            "stops.txt": """
            stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station,platform_code
            A,Alder,52.5,13.4,,,
            BS,Birch,52.51,13.4,1,,
            B1,Birch,52.51,13.4,,BS,1
            B2,Birch,52.51,13.4,,BS,2
            BE,Birch lift,52.51,13.4,2,BS,
            C,Cedar,52.52,13.4,,,
            D,Dogwood,52.53,13.4,,,
            E,Elm,52.54,13.4,,,
            F,Fir,52.55,13.4,,,
            G,Ginkgo,52.56,13.4,,,
            """,
            "routes.txt": "route_id,agency_id,route_short_name,route_type\nR,X,1,3\nN,X,N2,3\nL,Y,10,900\nF,X,9,3\n",
            "trips.txt": """
            route_id,service_id,trip_id,direction_id
            R,daily,T,0
            R,daily,U,0
            R,daily,back,1
            N,daily,night,0
            L,daily,loop,0
            F,daily,exact,0
            F,daily,often,0
            """,
            "stop_times.txt": stopTimes(
                "T,08:00,08:00,A,10", "T,08:09,08:10,B1,20", "T,08:20,08:20,C,30", "T,08:30,08:30,D,40",
                "T,08:40,08:40,E,50", "U,08:15,08:15,A,10", "U,08:24,08:25,B1,20", "U,08:35,08:35,C,30",
                "U,08:45,08:45,D,40", "U,08:55,08:55,E,50", "back,09:00,09:00,E,1", "back,09:10,09:10,D,2",
                "back,09:20,09:20,C,3", "night,24:10,24:10,A,1", "night,24:30,24:30,C,2", "loop,10:00,10:00,A,1",
                "loop,10:10,10:10,C,2", "loop,10:20,10:20,A,3", "loop,10:30,10:30,D,4", "exact,00:00,00:00,F,1",
                "exact,00:10,00:10,G,2", "often,00:00,00:00,F,1", "often,00:10,00:10,G,2"),
            "frequencies.txt": """
            trip_id,start_time,end_time,headway_secs,exact_times
            exact,12:00:00,13:00:00,1200,1
            often,14:00:00,15:00:00,1200,0
            """,
        ])
    }
}

/// The Unix time of `hour` and `minute` on 2026-05-11 in Berlin. Hours may pass 24.
package func may11(_ hour: Int, _ minute: Int = 0) -> Int {
    1_778_450_400 + hour * 3600 + minute * 60
}
