import TransitQueryKit
import TransitSystem

let usage: String = """
    usage: transit-bench DB [NAME-PREFIX]   Print each figure's name and its median in microseconds
           transit-bench DB --samples       Print the seeded questions: stop, latitude, longitude, time, name prefix
           transit-bench DB --pairs         Print the seeded journeys, each within one city: from, to, time
           transit-bench DB --realtime PB   Print the figures for a snapshot of trip updates that fits DB

    """

guard (2...4).contains(CommandLine.arguments.count) else {
    _ = write(STDERR_FILENO, usage, usage.utf8.count)
    exit(2)
}

do {
    let database = TransitDatabase(path: CommandLine.arguments[1])
    let choice = CommandLine.arguments.dropFirst(2).first ?? ""
    let samples = try Sample.draw(count: 1000, from: database)
    if choice == "--samples" {
        for sample in samples { print(sample.line) }
    } else if choice == "--pairs" {
        for sample in samples.prefix(Benchmark.pairCount) { print(sample.pairLine) }
    } else {
        let benchmarks =
            choice == "--realtime"
            ? try Benchmark.realtime(path: CommandLine.arguments.dropFirst(3).first ?? "")
            : Benchmark.all.filter { $0.name.hasPrefix(choice) }
        for benchmark in benchmarks {
            print("\(benchmark.name)\t\(try benchmark.medianMicroseconds(on: samples, in: database))")
        }
    }
} catch {
    let message = "transit-bench: \(error)\n"
    _ = write(STDERR_FILENO, message, message.utf8.count)
    exit(1)
}
