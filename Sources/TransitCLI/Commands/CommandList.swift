/// Every command, under the headings and in the order of the help.
enum CommandList {
    static var groups: [(title: String, commands: [any Command.Type])] {
        let feeds: [any Command.Type] = [
            FindCommand.self, ImportCommand.self, ValidateCommand.self, UpdateCommand.self, FeedsCommand.self,
            NoticesCommand.self,
            ExportCommand.self, RemoveCommand.self,
        ]
        let stops: [any Command.Type] = [
            StopsNearCommand.self, StopsInCommand.self, SearchCommand.self, StopsCommand.self, SaveCommand.self,
            SavedCommand.self, ForgetCommand.self,
        ]
        return [
            ("Feeds", feeds),
            ("Stops", stops),
            ("Timetables", [DeparturesCommand.self, RoutesCommand.self, TripCommand.self, TimetableCommand.self]),
            (
                "Realtime",
                [
                    RealtimeCommand.self, AlertsCommand.self, VehiclesCommand.self, RecordCommand.self,
                    PunctualityCommand.self,
                ]
            ),
            ("Journeys", [PlanCommand.self, ReachCommand.self, MatrixCommand.self]),
            (
                "Streets",
                [ImportStreetsCommand.self, StreetsCommand.self, BackdropCommand.self, RemoveStreetsCommand.self]
            ),
            ("Analysis", [CalendarCommand.self, StatsCommand.self, DiffCommand.self]),
            ("The database", [SQLCommand.self, SchemaCommand.self, CompactCommand.self]),
            ("The web", [ServeCommand.self]),
            ("Help", [HelpCommand.self, CompletionsCommand.self, ManualCommand.self]),
        ]
    }

    static var all: [any Command.Type] { groups.flatMap { $0.commands } }

    static func command(named name: String) -> (any Command.Type)? {
        for group in groups {
            for command in group.commands where command.name == name { return command }
        }
        return nil
    }
}
