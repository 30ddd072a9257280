import Testing
import TransitModel

@testable import TransitStore

struct PackedNumberTests {
    @Test func numbersComeBackExactly() throws {
        let numbers = [0, 1, -1, 63, 64, -64, -65, 1 << 31, .max, .min]
        var packer = NumberPacker()
        for number in numbers { packer.append(number) }
        packer.append(real: -0.1)
        try packer.bytes.withUnsafeBytes {
            var unpacker = NumberUnpacker($0)
            let unpacked = try numbers.map { _ in try unpacker.next() }
            let real = try unpacker.nextReal()
            #expect(unpacked == numbers && real == -0.1 && unpacker.isAtEnd)
        }
    }

    /// The bytes are stored, so they never change.
    @Test func smallNumbersTakeOneByte() {
        var packer = NumberPacker()
        for number in [0, -1, 63, 64] { packer.append(number) }
        #expect(packer.bytes == [0, 1, 126, 0x80, 1])
    }

    @Test(arguments: [[], [0x80], [1], [4, 0], [0xFE, 0xFF, 0xFF, 0xFF, 0xFF, 1]] as [[UInt8]])
    func aPartThatIsCutShortOrHasNoLengthIsDamage(bytes: [UInt8]) {
        #expect(throws: TransitError.self) {
            try bytes.withUnsafeBytes {
                var unpacker = NumberUnpacker($0)
                return try unpacker.skipPart()
            }
        }
    }
}
