import CTransitUnicode

extension Unicode.Scalar {
    var isApostrophe: Bool {
        switch value {
        case 0xB4, 0x2B9, 0x2BB...0x2BF, 0x5F3, 0x2018, 0x2019, 0x201B, 0x2032: true
        default: false
        }
    }

    /// Whether this is a mark that people leave out when they type. Indic vowels and kana voicing marks are not.
    var isAccent: Bool {
        switch value {
        case 0x300...0x36F, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0x20D0...0x20FF, 0xFE20...0xFE2F: true
        // Hebrew points.
        case 0x591...0x5BD, 0x5BF, 0x5C1, 0x5C2, 0x5C4, 0x5C5, 0x5C7: true
        // The Arabic stretching stroke and short vowels.
        case 0x640, 0x64B...0x65F, 0x670: true
        default: false
        }
    }

    /// Whether this is a letter, a mark or a number.
    var isWordPart: Bool {
        (UTF8PROC_CATEGORY_LU.rawValue...UTF8PROC_CATEGORY_NO.rawValue)
            .contains(utf8proc_category(Int32(value)).rawValue)
    }

    /// How a lower-case letter that Unicode does not decompose is typed on a plain keyboard.
    var plainSpelling: String? {
        switch self {
        case "æ": "ae"
        case "đ", "ð", "ɖ": "d"
        case "ə": "e"
        case "ħ": "h"
        case "ı", "ɨ": "i"
        case "ł": "l"
        case "ŋ": "n"
        case "ø": "o"
        case "œ": "oe"
        case "ŧ": "t"
        case "þ": "th"
        default: nil
        }
    }

    package var isWrittenWithoutSpaces: Bool {
        switch value {
        // Thai, Lao, Tibetan, Myanmar and Khmer.
        case 0xE00...0x109F, 0x1780...0x17FF: true
        // Kana and Han.
        case 0x3005...0x3007, 0x3040...0x31FF, 0x3400...0x9FFF, 0xF900...0xFAFF, 0x20000...0x3FFFF: true
        // Korean has spaces, but names of places run their words together.
        case 0xAC00...0xD7A3: true
        default: false
        }
    }
}
