import TransitQueryKit
import TransitSystem

let usage: String = """
    usage: transit-bench DB [NAME-PREFIX]   Print each figure's name and its median in microseconds
           transit-bench DB --samples       Print the seeded questions: stop, latitude, longitude, time, name prefix
           transit-bench DB --pairs         Print the seeded journeys, each within one city: from, to, time
           transit-bench DB --ask LARGER    Print the figures for DB's questions, asked of a database that contains it
           transit-bench DB --realtime PB   Print the figures for a snapshot of trip updates that fits DB
           transit-bench DB --plan UNIX-TIME FROM TO [FROM TO]...
                                            Print for each pair the microseconds of its fastest journey when that is
                                            asked for again, and 1 if there is one

    """

let words: [String] = CommandLine.arguments
let asksForPlans: Bool = words.count >= 6 && words.count.isMultiple(of: 2) && words[2] == "--plan"

guard asksForPlans || (2...4).contains(words.count) else {
    _ = write(STDERR_FILENO, usage, usage.utf8.count)
    exit(2)
}

do {
    let database = TransitDatabase(path: words[1])
    let choice = words.dropFirst(2).first ?? ""
    let samples = try asksForPlans ? [] : Sample.draw(count: 1000, from: database)
    if asksForPlans {
        let time = try Moment(parsing: "@\(words[3])")
        for index in stride(from: 4, to: words.count, by: 2) {
            var query = PlanQuery(from: .stop(words[index]), to: .stop(words[index + 1]), at: time)
            query.next = 1
            let count = try database.plan(query).rows.count
            let times = try (0..<3).map { _ in try ContinuousClock().measure { _ = try database.plan(query) } }
            print("\(times.sorted()[1] / .microseconds(1))\t\(count)")
        }
    } else if choice == "--samples" {
        for sample in samples { print(sample.line) }
    } else if choice == "--pairs" {
        for sample in samples.prefix(Benchmark.pairCount) { print(sample.pairLine) }
    } else {
        let path = words.dropFirst(3).first ?? ""
        let benchmarks =
            choice == "--realtime"
            ? try Benchmark.realtime(path: path)
            : Benchmark.all.filter { choice == "--ask" || $0.name.hasPrefix(choice) }
        for benchmark in benchmarks {
            // A new object each time, so that no figure gains from what another has read.
            let asked = TransitDatabase(path: choice == "--ask" ? path : database.path)
            print("\(benchmark.name)\t\(try benchmark.medianMicroseconds(on: samples, in: asked))")
        }
    }
} catch {
    let message = "transit-bench: \(error)\n"
    _ = write(STDERR_FILENO, message, message.utf8.count)
    exit(1)
}
