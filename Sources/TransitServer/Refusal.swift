import TransitHTTPServer
import TransitKit

/// An error with its HTTP status.
struct Refusal: Error {
    let status: Int
    let error: TransitError

    init(_ status: Int, _ code: TransitError.Code, _ message: String, advice: String...) {
        self.status = status
        error = TransitError(code, message, advice: advice)
    }

    /// What is not the request's fault is a 503, since the database or the source may be well again later.
    init(_ failure: any Error) {
        if let refusal = failure as? Refusal {
            self = refusal
            return
        }
        error = failure as? TransitError ?? TransitError(.inputOutput, "\(failure)")
        status =
            switch error.code {
            case .invalidArgument, .limitExceeded: 400
            case .notFound: 404
            case .ambiguous: 409
            default: 503
            }
    }

    static var stopping: Refusal { Refusal(503, .inputOutput, "the server is stopping") }

    static func outOfTime(_ limit: Duration) -> Refusal {
        Refusal(
            503, .limitExceeded, "there was no answer within the server's limit of \(limit.components.seconds) s",
            advice: "Try again later, ask for less, or use the command line.")
    }

    static func forbidden(_ message: String, advice: String) -> Refusal {
        Refusal(403, TransitError.Code(rawValue: "forbidden"), message, advice: advice)
    }

    var reply: ServerReply {
        var reply = ServerReply(status: status, type: MediaType.json, body: error.datum.json + "\n".utf8)
        if status == 405 { reply.headers.append(("Allow", "GET, HEAD")) }
        return reply
    }
}
