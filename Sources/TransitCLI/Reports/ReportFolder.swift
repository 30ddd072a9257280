import TransitKit
import TransitLayouts
import TransitRendering
import TransitSystem

/// The folder of `validate --report`. Unless it is forced, it replaces only files that `validate` wrote.
struct ReportFolder {
    private enum Part: String, CaseIterable {
        case page = "report.html"
        case json = "report.json"
        case systemErrors = "system_errors.json"

        /// What `validate` writes near the start of the file, and nobody else has a reason to.
        var marks: [String] {
            switch self {
            case .page: ["script-src 'unsafe-inline'\">\n<title>\(ReportPage.titlePrefix)"]
            case .json: [#"{"summary":{"validatorVersion":"transit "#]
            case .systemErrors: [#"{"notices":[]}"#, #"[{"exception":"\#(ReportJSON.exceptionName)","#]
            }
        }
    }

    private static let markedBytes: Int = 1024

    private let path: String
    private let isForced: Bool

    /// Fails if a file is in the way, and changes nothing.
    init(path: String, isForced: Bool) throws {
        self.path = path
        self.isForced = isForced
        guard FileSystem.item(at: path) ?? .folder == .folder else {
            throw TransitError(.wouldOverwrite, "\(path) is not a folder", advice: "Give another path for the report.")
        }
        try TransitError.explainingSystemErrors { try Part.allCases.forEach(checkMayReplace) }
    }

    func write(_ report: ValidationReport, as json: ReportJSON) throws {
        try replace([
            (.page, ReportPage(report: report).write(to:)), (.json, Self.writing(json.datum)),
            (.systemErrors, Self.writing(ReportJSON.systemErrors(nil))),
        ])
    }

    /// An earlier report stays, and this tells a pipeline that it is not the last run's.
    func write(failure: TransitError) throws {
        try replace([(.systemErrors, Self.writing(ReportJSON.systemErrors(failure)))])
    }

    /// No file takes its place until all are whole.
    private func replace(_ parts: [(part: Part, fill: (Output) throws -> Void)]) throws {
        try TransitError.explainingSystemErrors {
            try FileSystem.createFolders(path)
            let replacements = try parts.map { part, fill in
                let replacement = try FileReplacement(of: path(of: part))
                let output = Output(to: StandardStream(replacement.file, name: path(of: part)))
                try fill(output)
                try output.flush()
                return replacement
            }
            // A validation may take minutes, in which a file can have appeared.
            for (part, _) in parts { try checkMayReplace(part) }
            for replacement in replacements { try replacement.commit() }
        }
    }

    private func checkMayReplace(_ part: Part) throws {
        let path = path(of: part)
        guard let item = FileSystem.item(at: path) else { return }
        guard case .file = item else {
            throw TransitError(.wouldOverwrite, "\(path) is not a file", advice: "Give another folder for the report.")
        }
        guard !isForced else { return }
        var start = [UInt8](repeating: 0, count: Self.markedBytes)
        _ = try start.withUnsafeMutableBytes { try File(path: path).read(into: $0) }
        guard part.marks.contains(where: { mark in start.indices.contains { start[$0...].starts(with: mark.utf8) } })
        else {
            throw TransitError(
                .wouldOverwrite, "\(path) exists, and validate did not write it",
                advice: "Give another folder, or overwrite it with \(setting: .force).")
        }
    }

    private func path(of part: Part) -> String {
        "\(path)/\(part.rawValue)"
    }

    private static func writing(_ json: Datum) -> (Output) -> Void {
        { output in
            output.appendJSON(json)
            output.append(ascii: "\n")
        }
    }
}
