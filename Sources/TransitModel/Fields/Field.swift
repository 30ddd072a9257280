/// One named value of a row: a key of JSON, and a column of CSV.
package struct Field<Row>: Sendable {
    package let name: String
    package let kind: DatumKind
    package let value: @Sendable (Row) -> Datum
    /// The name of the extra that it is in. See `FieldList.extra`.
    fileprivate var extra: String?
}

/// The fields of a row, in order. It is written as an array of the entries below, and of other lists.
///
/// Entries take closures, not key paths: key paths are built at run time, at a cost to start-up.
package struct FieldList<Row>: Sendable, ExpressibleByArrayLiteral {
    package let all: [Field<Row>]

    package init(_ fields: [Field<Row>]) {
        all = fields
    }

    package init(joining lists: [FieldList<Row>]) {
        all = lists.flatMap { $0.all }
    }

    package init(arrayLiteral lists: FieldList<Row>...) {
        self.init(joining: lists)
    }

    private init(_ name: String, kind: DatumKind, value: @escaping @Sendable (Row) -> Datum) {
        all = [Field(name: name, kind: kind, value: value, extra: nil)]
    }

    package static func field<Value: DatumConvertible>(_ name: String, _ read: @escaping @Sendable (Row) -> Value)
        -> FieldList
    {
        FieldList(name, kind: Value.datumKind) { read($0).datum }
    }

    // Generic code is not specialised across modules, and is slowest on optionals. These are the common ones.
    package static func field(_ name: String, _ read: @escaping @Sendable (Row) -> String?) -> FieldList {
        FieldList(name, kind: .nullable(.text)) { read($0).map(Datum.text) ?? .null }
    }

    package static func field(_ name: String, _ read: @escaping @Sendable (Row) -> Int?) -> FieldList {
        FieldList(name, kind: .nullable(.integer)) { read($0).map(Datum.integer) ?? .null }
    }

    package static func field(_ name: String, _ read: @escaping @Sendable (Row) -> Double?) -> FieldList {
        FieldList(name, kind: .nullable(.real)) { read($0).map(Datum.real) ?? .null }
    }

    /// A time as text and, beside it, as Unix time, since jq cannot read offsets.
    package static func time(_ name: String, _ read: @escaping @Sendable (Row) -> Timestamp) -> FieldList {
        FieldList(joining: [
            FieldList(name, kind: .time) { .text(read($0).description) },
            FieldList(name + "_unix", kind: .integer) { .integer(read($0).unixTime) },
        ])
    }

    package static func time(_ name: String, _ read: @escaping @Sendable (Row) -> Timestamp?) -> FieldList {
        FieldList(joining: [
            FieldList(name, kind: .nullable(.time)) { read($0).map { Datum.text($0.description) } ?? .null },
            FieldList(name + "_unix", kind: .nullable(.integer)) {
                read($0).map { Datum.integer($0.unixTime) } ?? .null
            },
        ])
    }

    /// A list of objects that have only some of their type's fields.
    package static func rows<Part>(_ name: String, _ list: FieldList<Part>, _ read: @escaping @Sendable (Row) -> [Part])
        -> FieldList
    {
        FieldList(name, kind: .list(list.objectKind)) { .list(read($0).map(list.object)) }
    }

    /// The fields of a part of the row, without its extras, among the row's own.
    package static func part<Part>(
        _ list: FieldList<Part>, prefix: String = "", _ read: @escaping @Sendable (Row) -> Part
    ) -> FieldList {
        FieldList(
            joining: list.usual.all.map { field in
                FieldList(prefix + field.name, kind: field.kind) { field.value(read($0)) }
            })
    }

    /// They are null where the part is nil.
    package static func optionalPart<Part>(
        _ list: FieldList<Part>, prefix: String = "", _ read: @escaping @Sendable (Row) -> Part?
    ) -> FieldList {
        FieldList(
            joining: list.usual.all.map { field in
                FieldList(prefix + field.name, kind: field.kind.orNull) { read($0).map(field.value) ?? .null }
            })
    }

    /// All fields of a large part, for long lists of rows. `lend` hands the part to a field, which saves a copy of it.
    package static func lentPart<Part>(
        _ list: FieldList<Part>, _ lend: @escaping @Sendable (Row, (Part) -> Datum) -> Datum
    ) -> FieldList {
        FieldList(
            list.all.map { field in
                Field<Row>(name: field.name, kind: field.kind, value: { lend($0, field.value) }, extra: field.extra)
            })
    }

    /// Fields that only some queries ask for. An extra goes by the name of its first field, which is null in just the
    /// rows of the other queries. So a command can tell from its query, and an encoder from the row.
    package static func extra(_ list: FieldList<Row>) -> FieldList {
        FieldList(list.all.map { Field(name: $0.name, kind: $0.kind, value: $0.value, extra: list.all[0].name) })
    }

    /// Without the extras.
    package var usual: FieldList { FieldList(all.filter { $0.extra == nil }) }

    /// With the extras whose names are set to true as usual fields.
    package func asking(_ extras: [String: Bool]) -> FieldList {
        var fields = all
        for index in fields.indices where fields[index].extra.flatMap({ extras[$0] }) == true {
            fields[index].extra = nil
        }
        return FieldList(fields)
    }

    /// Those with these names, in the list's order.
    package func only(_ names: String...) -> FieldList {
        FieldList(all.filter { names.contains($0.name) })
    }

    package func without(_ names: String...) -> FieldList {
        FieldList(all.filter { !names.contains($0.name) })
    }

    var objectKind: DatumKind { .object(usual.all.map { ($0.name, $0.kind) }) }

    /// A row as an object, with the extras that it has.
    package func object(_ row: Row) -> Datum {
        var members: [(key: String, value: Datum)] = []
        var absentExtra: String?
        for field in all {
            let value = field.value(row)
            if case .null = value, field.extra == field.name { absentExtra = field.name }
            if field.extra == nil || field.extra != absentExtra { members.append((field.name, value)) }
        }
        return .object(members)
    }
}
