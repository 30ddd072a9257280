import TransitKit
import TransitRendering

/// Describes the API in OpenAPI 3.1, from the commands' own parameters and fields.
enum OpenAPI {
    private typealias Members = [(key: String, value: Datum)]

    private static let failures: [(status: Int, meaning: String)] = [
        (400, "A parameter is wrong, or the answer would be over a limit."),
        (403, "The token or the Host is wrong."),
        (404, "Nothing is known by a name that was given."),
        (409, "A name fits several things. See `candidates`."),
        (503, "The request ran out of time, or the database or a realtime source failed."),
    ]

    static func document(for commands: [any ServedCommand], under path: String, version: String) -> Datum {
        let error = object(["schema": schema(of: TransitError.datumKind)])
        return object([
            "openapi": "3.1.0",
            "info": object(["title": "transit", "version": version]),
            // It is relative to the document, and so keeps any token without showing it.
            "servers": [object(["url": "."])],
            "paths": Datum.object(commands.map { (path + $0.name, object(["get": operation(for: $0)])) }),
            "components": object([
                "responses": object([
                    "Error": object(["description": "An error.", "content": object([MediaType.json: error])])
                ])
            ]),
        ])
    }

    private static func operation(for command: any ServedCommand) -> Datum {
        let success = object([
            "description": "What the command writes. `fields` and other parameters decide which fields a row has.",
            "headers": object([
                Remarks.header: header("Its notes and warnings: a JSON array of `kind`, `message` and `advice`."),
                LiveReport.header: header("With live data: a JSON object of `status`, `age_seconds` and `alert_ids`."),
            ]),
            "content": content(of: command),
        ])
        let others: Members = failures.map {
            ("\($0.status)", object(["$ref": "#/components/responses/Error", "description": $0.meaning]))
        }
        return object([
            "operationId": command.name, "summary": command.summary,
            "description": command.discussion.joined(separator: "\n\n"),
            "parameters": command.parameters.compactMap(describe),
            "responses": Datum.object([("200", success)] + others),
        ])
    }

    private static func content(of command: any ServedCommand) -> Datum {
        let kinds = command.rowKinds.map(schema)
        let rows = object(["type": "array", "items": kinds.count == 1 ? kinds[0] : object(["anyOf": kinds])])
        let types = command.formats.map(MediaType.of).uniqued()
        return .object(types.map { ($0, $0 == MediaType.json ? object(["schema": rows]) : object([:])) })
    }

    private static func header(_ meaning: String) -> Datum {
        object(["description": meaning, "schema": schema(of: .text)])
    }

    /// Nil for one that a request may not give.
    private static func describe(_ parameter: Parameter) -> Datum? {
        var (value, help, isFlag) = (schema(of: .text), parameter.help, false)
        switch parameter.values {
        case .refused: return nil
        case .text: break
        case .flag: (value, isFlag) = (schema(of: .bool), true)
        case .count: value = object(["type": "integer", "minimum": 0])
        case .choices(let words): value = object(["type": "string", "enum": words])
        case .onlyWords(let words): (value, help) = (object(["type": "string", "enum": words]), words.alternatives)
        case .onlyFeeds: help = "The name of a stored feed"
        }
        return object([
            "name": parameter.name, "in": "query", "description": help, "required": parameter.isRequired,
            "allowEmptyValue": isFlag,
            "schema": parameter.isRepeated ? object(["type": "array", "items": value]) : value,
        ])
    }

    /// No key is required and none is forbidden, since a query may pick fields and a release may add some.
    private static func schema(of kind: DatumKind) -> Datum {
        switch kind {
        case .bool: object(["type": "boolean"])
        case .integer: object(["type": "integer"])
        case .real: object(["type": "number"])
        case .text: object(["type": "string"])
        case .date: object(["type": "string", "format": "date"])
        case .time: object(["type": "string", "format": "date-time"])
        case .anything: object([:])
        case .nullable(let kind): object(["anyOf": [schema(of: kind), object(["type": "null"])]])
        case .list(let kind): object(["type": "array", "items": schema(of: kind)])
        case .dictionary(let kind): object(["type": "object", "additionalProperties": schema(of: kind)])
        case .object(let fields):
            object(["type": "object", "properties": Datum.object(fields.map { ($0.key, schema(of: $0.kind)) })])
        }
    }

    private static func object(_ members: KeyValuePairs<String, any DatumConvertible>) -> Datum {
        .object(members.map { ($0.key, $0.value.datum) })
    }
}
