import Synchronization
import TransitCSV
import TransitModel
import TransitSystem

/// Counts the bytes that the parser has taken, reports them now and then, and is where reading notices a cancellation.
package final class ProgressMeter {
    /// The bytes that another thread has taken.
    package final class Helper: Sendable {
        fileprivate let completedBytes: Atomic<Int> = Atomic(0)

        /// For that thread.
        package func meter(for file: SourceFile, cancellation: Cancellation) -> ProgressMeter {
            ProgressMeter(files: [file], cancellation: cancellation) {
                // A file that is read a second time does not turn the progress back.
                self.completedBytes.max($0.completedBytes, ordering: .relaxed)
            }
        }
    }

    /// Reading fills the bar this far. The rest stands for indexing and publishing.
    private static let readingShare: Double = 0.95
    private static let interval: Duration = .milliseconds(50)

    package let helper: Helper = Helper()
    private let totalBytes: Int
    private let cancellation: Cancellation
    private let report: (ImportProgress) -> Void
    private var completedBytes: Int = 0
    private var file: String = ""
    private var lastReport: ContinuousClock.Instant?
    private var alarm: (bytes: Int, action: () -> Void)?

    package init(files: [SourceFile], cancellation: Cancellation, report: @escaping (ImportProgress) -> Void) {
        totalBytes = files.reduce(0) { $0 + min($1.size, FeedLimits.unpackedBytes) }
        self.cancellation = cancellation
        self.report = report
    }

    package func open(_ file: SourceFile) throws -> any ByteSource {
        let worthAThread = file.size > 1 << 20 && file.diskPath == nil
        self.file = file.name
        return MeteredSource(worthAThread ? ReadAhead(try file.open()) : try file.open(), meter: self)
    }

    /// Has `action` called once, when this thread has taken so many more bytes.
    package func after(bytes: Int, _ action: @escaping () -> Void) {
        alarm = (completedBytes + bytes, action)
    }

    /// For while this thread waits for the helper to read a file.
    package func wait(for file: SourceFile) throws {
        self.file = file.name
        try advance(by: 0)
    }

    package func finish() {
        report(ImportProgress(file: file, fraction: 1, completedBytes: totalBytes, totalBytes: totalBytes))
    }

    fileprivate func advance(by count: Int) throws {
        completedBytes = min(totalBytes, completedBytes + count)
        if completedBytes >= alarm?.bytes ?? .max { alarm.take()?.action() }
        let now = ContinuousClock.now
        if lastReport.map({ now - $0 >= Self.interval }) ?? true {
            lastReport = now
            let allBytes = min(totalBytes, completedBytes + helper.completedBytes.load(ordering: .relaxed))
            let fraction = Self.readingShare * Double(allBytes) / Double(max(1, totalBytes))
            report(ImportProgress(file: file, fraction: fraction, completedBytes: allBytes, totalBytes: totalBytes))
        }
        try cancellation.check()
    }
}

private final class MeteredSource: ByteSource {
    private let source: any ByteSource
    private let meter: ProgressMeter

    init(_ source: any ByteSource, meter: ProgressMeter) {
        self.source = source
        self.meter = meter
    }

    func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        let count = try source.read(into: buffer)
        try meter.advance(by: count)
        return count
    }
}
