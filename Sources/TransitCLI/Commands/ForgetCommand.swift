import TransitKit
import TransitLayouts

enum ForgetCommand: Command {
    static let name: String = "forget"

    static var usage: Usage {
        Usage(
            summary: "Remove a saved stop",
            operands: [Operand("NAME", "The name, as `transit saved` lists it", completion: .stored(.stops))],
            examples: [Example("forget home", "Remove @home, and show what it was")])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try context.write(context.cancellableDatabase().forgetStop(named: arguments.operand), as: .savedStops)
    }
}
