import Testing
import TransitSystem

struct BackgroundJobTests {
    private struct Failure: Error {}

    @Test func givesItsValueOrItsError() throws {
        #expect(try BackgroundJob { _ in 7 }.value(meanwhile: {}) == 7)
        #expect(throws: Failure.self) { try BackgroundJob<Int> { _ in throw Failure() }.value(meanwhile: {}) }
    }

    @Test func aWaitCanBeGivenUpAndTheWorkEnded() throws {
        let job = BackgroundJob<Int> { stop in
            while true {
                try stop.check()
                usleep(1000)
            }
        }
        #expect(throws: Failure.self) { try job.value { throw Failure() } }
        job.end()
        #expect(throws: CancellationError.self) { try job.value(meanwhile: {}) }
    }
}
