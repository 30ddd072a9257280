import TransitKit
import TransitSystem

/// report.json and system_errors.json, in the shape that MobilityData's validator gives them.
struct ReportJSON {
    static let exceptionName: String = "TransitError"

    let report: ValidationReport
    let countryCode: String?
    let seconds: Double

    /// The notices are in order of code.
    var datum: Datum {
        let notices: [Datum] = report.findings.sorted { $0.code < $1.code }.map { finding in
            Self.notice(
                finding.code, finding.severity, count: finding.count,
                samples: finding.examples.map { Datum($0.context) })
        }
        return .object([("summary", summary), ("notices", .list(notices))])
    }

    /// With no failure, there are no notices.
    static func systemErrors(_ failure: TransitError?) -> Datum {
        let notices: [Datum] = [failure].compactMap(\.self).map { error in
            let sample = Datum.object([("exception", .text(exceptionName)), ("message", .text(error.message))])
            return notice("i_o_error", .error, count: 1, samples: [sample])
        }
        return .object([("notices", .list(notices))])
    }

    private static func notice(_ code: String, _ severity: Finding.Severity, count: Int, samples: [Datum]) -> Datum {
        .object([
            ("code", .text(code)), ("severity", .text(severity.rawValue.uppercased())),
            ("totalNotices", .integer(count)), ("sampleNotices", .list(samples)),
        ])
    }

    private var summary: Datum {
        let feed = report.summary
        let unparsed: [Datum] = report.unparsedFiles.map {
            .object([("filename", .text($0.name)), ("reason", .text($0.reason))])
        }
        // Given a country, the standard validator would check its phone numbers.
        let skipped = report.skippedCodes + (countryCode == nil ? [] : ["invalid_phone_number"])
        let now = Timestamp(unixTime: time(nil), utcOffset: 0)
        return .object([
            ("validatorVersion", .text("transit \(Program.version)")), ("validatedAt", .text(now.description)),
            ("gtfsInput", .text(report.source)), ("countryCode", .text(countryCode ?? "ZZ")),
            ("dateForValidation", .text(report.date.description)),
            ("feedInfo", Datum(feed.feedInfo)), ("agencies", .list(feed.agencies.map { Datum($0) })),
            ("files", feed.files.datum),
            ("validationTimeSeconds", .real((seconds * 1000).rounded() / 1000)), ("counts", Datum(feed.counts)),
            ("unparsedFiles", .list(unparsed)), ("skippedCodes", skipped.datum),
        ])
    }
}
