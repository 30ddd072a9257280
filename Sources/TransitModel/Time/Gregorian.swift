/// Arithmetic of the proleptic Gregorian calendar, on days counted from 1970-01-01.
///
/// Years are taken to begin in March, which puts the leap day last and makes month lengths a linear function.
package enum Gregorian {
    package static let secondsPerDay: Int = 86_400
    /// From Monday, which is weekday 0.
    package static let weekdayNames: [String] = [
        "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday",
    ]
    package static let monthNames: [String] = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]

    private static let daysPer400Years: Int = 146_097
    /// Days from 0000-03-01 to 1970-01-01.
    private static let epoch: Int = 719_468

    static func isLeap(_ year: Int) -> Bool {
        year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    }

    static func length(ofMonth month: Int, year: Int) -> Int {
        switch month {
        case 2: isLeap(year) ? 29 : 28
        case 4, 6, 9, 11: 30
        default: 31
        }
    }

    static func dayNumber(year: Int, month: Int, day: Int) -> Int {
        let years = month > 2 ? year : year - 1
        let leapDays = years.dividedDown(by: 4) - years.dividedDown(by: 100) + years.dividedDown(by: 400)
        let daysBeforeMonth = (153 * ((month + 9) % 12) + 2) / 5
        return years * 365 + leapDays + daysBeforeMonth + day - 1 - epoch
    }

    static func parts(ofDay dayNumber: Int) -> (year: Int, month: Int, day: Int) {
        let era = (dayNumber + epoch).dividedDown(by: daysPer400Years)
        let dayOfEra = dayNumber + epoch - era * daysPer400Years
        let yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365
        let dayOfYear = dayOfEra - (yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100)
        let monthsSinceMarch = (5 * dayOfYear + 2) / 153
        let month = (monthsSinceMarch + 2) % 12 + 1
        return (era * 400 + yearOfEra + (month > 2 ? 0 : 1), month, dayOfYear - (153 * monthsSinceMarch + 2) / 5 + 1)
    }

    /// Monday is 0 and Sunday is 6.
    static func weekday(ofDay dayNumber: Int) -> Int {
        // Day 0 was a Thursday. Adding 7 makes up for the negative remainder of an earlier day.
        (dayNumber % 7 + 7 + 3) % 7
    }
}
