import CTransitVector
import TestSupport
import Testing
import TransitCSV
import TransitSystem

struct CSVReaderTests {
    @Test(arguments: [
        "a,b\n1,2\n", "a,b\r\n1,2", "a,b\r1,2\r", "a,b\r\r\n1,2\r\r\n", "\u{FEFF}a,b\n1,2\n",
        "\na,b\n\n,\n \t\n1,2\n\n",
        "a;b\n1;2\n", "a\tb\n1\t2\n", "sep=;\na;b\n1;2\n", "Our stops, all of them\n\na,b\n1,2\n",
        " a , \"b\" \n\t1 , \" 2 \" \n",
        "a,b\n1,2\u{1A}", "a,b\r\n1,2\r\n\u{1A}", "a,b\n1,2,,,\n", "\"a\",\"b\"\n\"1\",\"2\"\n",
    ])
    func readsTheSameTable(text: String) throws {
        let rows = try readCSV(Array(text.utf8))
        #expect(rows.map(\.strings) == [["a", "b"], ["1", "2"]])
        #expect(rows.allSatisfy { $0.flaws.isEmpty })
    }

    @Test(arguments: [
        (#""x, y",2"#, "x, y"), (#""say ""hi""",2"#, #"say "hi""#), (#"12" pipe,2"#, #"12" pipe"#),
        (#""the "Elm" stop",2"#, #"the "Elm" stop"#), (#""the "Elm"",2"#, #"the "Elm""#),
        ("\"x\r\n\"\"y\"\"\",2", "x\r\n\"y\""),
        (#""",2"#, ""), (#""Elm" North,"2""#, #""Elm" North"#), (#""Elm" North,2"#, #""Elm" North"#),
        (#""Inn "Elm", North",2"#, #"Inn "Elm", North"#), (#""Pier 5"","2""#, #"Pier 5""#),
    ])
    func readsQuotes(row: String, first: String) throws {
        #expect(try readCSV(Array("a,b\n\(row)\n3,4".utf8)).dropFirst().map(\.strings) == [[first, "2"], ["3", "4"]])
    }

    @Test(arguments: [
        "\"open,2\n3,4\n", "\"open,2\n3,4\n5,\"6\"\n", "\"lone\" one\n3,4\n5\",6\n", "\"too,2\n3,4\n5\",6,7\n",
        "\"long,2\n3,4\n" + String(repeating: "5,6\n", count: 17_000) + "7\",8\n",
    ])
    func aQuoteThatNeverClosesCostsOnlyItsLine(rows: String) throws {
        let read = try readCSV(Array("a,b\n\(rows)".utf8))
        #expect(read[1].flaws == .unclosedQuote && read[1].line == 2)
        #expect(read[2].strings == ["3", "4"] && read[2].line == 3)
    }

    @Test(arguments: [
        ("id,note\np\nq\nr\ns,closed\nt,open\n", "id|note", 5), ("Depot Name\nNorth\nSouth\n", "Depot Name", 2),
        (
            "id,Text that is shown to the riders at the stop\n1,x\n2,y\n",
            "id|Text that is shown to the riders at the stop", 2
        ),
        (",name\n0,North\n1,South\n", "|name", 2), ("x,y\n1,2,3\n4,5,6\n7,8\n", "x|y", 3),
        ("Our depots\nid,name\n1,x\n", "id|name", 1),
        ("This feed is ours.\nUse it well, and say so.\nThanks.\n", "", 0),
    ])
    func findsTheHeaderOfAnUnknownFile(text: String, header: String, rowCount: Int) throws {
        let rows = try readCSV(Array(text.utf8))
        #expect(rows[0].strings.joined(separator: "|") == header)
        if !header.isEmpty { #expect(rows.count - 1 == rowCount) }
    }

    @Test(arguments: [
        ["note", "Elm, north side", "Oak"], ["note", "Elm, north", "Oak, south"], ["Depot Name", "North St."],
        ["Service note", "No buses run on the first day of May.", "Trams do; so do ferries."],
    ])
    func aFileOfOneColumnKeepsEveryLineWhole(lines: [String]) throws {
        let rows = try readCSV(Array(lines.joined(separator: "\n").utf8))
        #expect(rows.map(\.strings) == lines.map { [$0] } && rows.allSatisfy { $0.flaws.isEmpty })
    }

    @Test func aLoneQuoteNeverShiftsAShortRow() throws {
        let rows = try readCSV(Array("a,b,c,d,e\n\"Elm\" N,\"x\",1\n\"Zoo,\"12\",0,1\n".utf8))
        #expect(rows[1].strings == ["\"Elm\" N", "x", "1", "", ""])
        #expect(rows[2].flaws == .unclosedQuote)
    }

    @Test func countsLinesAndFlagsRows() throws {
        let rows = try readCSV(
            Array("Title\na,b\n\"x\ny\",1\n\n1\n1,2,3\n".utf8) + [0x80, 0xE9, 0x2C, 0x0A, 0x78, 0, 0x79],
            encoding: "utf-8")
        #expect(rows.map(\.line) == [2, 3, 6, 7, 8, 9])
        #expect(rows.map(\.flaws) == [[], [], [], .extraCells, .notUTF8, .nulBytes])
        #expect(rows.suffix(2).map(\.strings) == [["\u{FFFD}\u{FFFD}", ""], ["xy", ""]])
    }

    @Test(arguments: [[0xFF, 0xFE], [0xFE, 0xFF], []] as [[UInt8]])
    func readsUTF16(mark: [UInt8]) throws {
        let bytes = "a,b\n東,🚌\n".utf16.flatMap { unit in
            mark.first == 0xFE ? [UInt8(unit >> 8), UInt8(unit & 255)] : [UInt8(unit & 255), UInt8(unit >> 8)]
        }
        let encoding = mark.isEmpty ? "UTF-16LE" : nil
        #expect(try readCSV(mark + bytes, encoding: encoding, sizes: [1, 3]).last?.strings == ["東", "🚌"])
        #expect(throws: CSVError.self) { try readCSV(mark + bytes.dropLast(), encoding: encoding) }
    }

    @Test func aCharacterMayStraddleTheDecodersChunks() throws {
        let cell = String(repeating: "x🚌", count: 10_000)
        let bytes = "\u{FEFF}a,b\n1,\(cell)".utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
        #expect(try readCSV(bytes).last?.strings == ["1", cell])
    }

    @Test func aLetterThatCouldTakeAnAccentMayEndTheFile() throws {
        #expect(try readCSV(Array("a,b\n1,Ha".utf8), encoding: "CP1258").last?.strings == ["1", "Ha"])
    }

    @Test func aBadByteIsReplacedOnlyInTextThatIsSaidToBeUTF8() throws {
        let bytes = Array("a,b\n1,2\nü,x".utf8) + [0xE9]
        #expect(throws: CSVError.notUTF8(line: 3)) { try readCSV(bytes) }
        #expect(try readCSV(bytes, encoding: "UTF8").last?.strings == ["ü", "x\u{FFFD}"])
        #expect(try readCSV([0xEF, 0xBB, 0xBF] + bytes).last?.strings == ["ü", "x\u{FFFD}"])
    }

    @Test func aMarkdownFenceIsNoRow() throws {
        #expect(try readCSV(Array("```csv\na,b\n1,2\n```\n".utf8)).map(\.strings) == [["a", "b"], ["1", "2"]])
    }

    @Test func readsANamedEncoding() throws {
        let bytes = Array("a,b\n".utf8) + [0x93, 0x8C, 0x2C, 0x5C]
        #expect(try readCSV(bytes, encoding: "Shift_JIS", sizes: [1]).last?.strings == ["東", "\\"])
        #expect(throws: CSVError.invalidText(encoding: "ASCII", byteOffset: 4)) {
            try readCSV(bytes, encoding: "ASCII")
        }
        #expect(!DecodedText.canRead(encoding: "UTF-8//IGNORE") && !DecodedText.canRead(encoding: "klingon"))
    }

    @Test(arguments: [true, false])
    func refusesWhatIsPastTheLimits(fast: Bool) throws {
        func file(rowLength: Int) -> [UInt8] { Array("a,b\n\(String(repeating: "x", count: rowLength))\r\n1,2".utf8) }
        #expect(try readCSV(file(rowLength: CSVLimits.rowBytes), fast: fast).count == 3)
        #expect(throws: CSVError.rowTooLong(line: 2)) {
            try readCSV(file(rowLength: CSVLimits.rowBytes + 1), fast: fast)
        }
        #expect(throws: CSVError.tooManyColumns) { try readCSV(Array(String(repeating: "a,", count: 1001).utf8)) }
    }

    @Test(arguments: [
        ("id,note\n1,x\n", true), ("ids\n1\n2\n", true), ("Our notes\nid;note\n1;x,y\n", true), ("id,note\n", true),
        ("These are the changes.\n\nFirst, more buses\n* one\n* two\n", false), ("\u{1}\u{2},x\n", false),
    ])
    func tellsTablesFromProse(text: String, isTable: Bool) throws {
        #expect(try CSVReader(DecodedText(PrefixedSource(Array(text.utf8)[...]))).isTable == isTable)
    }

    static func randomText(seed: Int, pieces: Int) -> [UInt8] {
        var random = SeededGenerator(seed: seed)
        let common = ["x", "yy", "1234567890123456789", ",", ",", ",", "\n", "\r\n", "\"q\"", " "]
        let rare = ["\"", "\"\"", "\r", "\r\r\n", "\t", "é", "\0", ";"]
        let alphabet = (common + common + rare).map { Array($0.utf8) } + [[0xE9]]
        return "\u{FEFF}a,b,c\n".utf8
            + (0..<pieces).flatMap { _ in alphabet[Int.random(in: alphabet.indices, using: &random)] }
    }

    @Test func theFastPathAgreesWithTheSlow() throws {
        for seed in 0..<200 {
            let text = Self.randomText(seed: seed, pieces: 200)
            #expect(try readCSV(text) == readCSV(text, fast: false), "seed \(seed)")
        }
    }

    @Test func howTheBytesAreCutMakesNoDifference() throws {
        let text = Self.randomText(seed: 1, pieces: 3000)
        let expected = try readCSV(text)
        for sizes in [[1], [2, 3], [63, 64, 65]] { #expect(try readCSV(text, sizes: sizes) == expected) }
    }

    /// Moves each byte of some awkward rows across the end of the reader's first buffer.
    @Test func whereTheBufferEndsMakesNoDifference() throws {
        let rows = Array("1,é\r\r\n\"2\",3\r\n\"4\n5\",6,\r7".utf8)
        for shift in 0...rows.count {
            let padding = Array("a,b,c\n\(String(repeating: "x", count: (1 << 17) - 7 - shift))\n".utf8)
            let read = try readCSV(padding + rows).dropFirst(2)
            #expect(read.map(\.strings) == [["1", "é", ""], ["2", "3", ""], ["4\n5", "6", ""], ["7", "", ""]])
            #expect(read.map(\.line) == [3, 4, 5, 7])
        }
    }

    @Test func whatTheWriterWritesIsReadBack() throws {
        let table = [["a", "b"], ["x,y", "\"q\""], ["one\ntwo", "=1+1"], ["", "é"]]
        let folder = try TemporaryFolder()
        var writer = CSVWriter(to: try File(creating: folder["a.csv"]))
        for row in table {
            for cell in row { writer.append(cell) }
            try writer.endRow()
        }
        try writer.flush()
        #expect(try readCSV(folder.read("a.csv")).map(\.strings) == table)
    }

    @Test func thePortableGatherFindsEachTopBit() {
        for bits in 0..<UInt64(256) {
            let word = (0..<8).reduce(UInt64(0)) { $0 | (bits >> $1 & 1) * 0xFF << (8 * $1) }
            #expect(transit_portable_bits(word, ~word) == bits | (bits ^ 0xFF) << 8)
        }
    }
}
