// Every query takes a `Schedule`, so whoever asks one needs the timetable's types too.
@_exported import TransitTimetable
