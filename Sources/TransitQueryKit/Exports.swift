@_exported import TransitModel

@_exported import struct TransitQuery.BoardSubject
@_exported import struct TransitQuery.SQLCursor
@_exported import struct TransitQuery.ServedStop
@_exported import class TransitSystem.Cancellation
