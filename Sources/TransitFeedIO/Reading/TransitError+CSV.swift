import TransitCSV
import TransitModel

extension TransitError {
    package init(_ error: CSVError, in file: String, canBeSkipped: Bool = true) {
        let orSkip = canBeSkipped ? ", or leave it out with \(setting: .skippedFiles)" : ""
        switch error {
        case .rowTooLong(let line):
            self = .pastLimit(
                "\(file) line \(line) is too long", limit: "\(CSVLimits.rowBytes >> 20) MiB a row",
                advice: "Check that the file is CSV text\(orSkip).")
        case .tooManyColumns:
            self = .pastLimit(
                "\(file) has too many columns", limit: "\(CSVLimits.columns)",
                advice: "Check that the file has line endings\(orSkip).")
        case .unknownEncoding(let name):
            self.init(
                .invalidArgument, "there is no encoding named \"\(name)\"",
                advice: "Use a name that `iconv -l` lists, such as Shift_JIS or ISO-8859-2.")
        case .notUTF8(let line):
            self.init(
                .invalidInput, "\(file) line \(line) is not UTF-8 text, and its encoding cannot be known",
                advice:
                    "Name it with \(setting: .encoding, placeholder: "NAME"), such as windows-1252 (Western European), "
                    + "windows-1251 (Cyrillic) or Shift_JIS.",
                "If it is UTF-8 with a few damaged characters, use \(setting: .encoding, value: "utf-8").")
        case .invalidText(let encoding, let offset):
            self.init(
                .invalidInput, "\(file) is not \(encoding) text, at byte \(offset)",
                advice: "Name its real encoding with \(setting: .encoding, placeholder: "NAME").")
        }
    }
}
