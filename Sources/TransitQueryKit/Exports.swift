@_exported import TransitAnalysis
@_exported import TransitBoards
@_exported import TransitFares
@_exported import TransitHistory
@_exported import TransitLists
@_exported import TransitModel
@_exported import TransitQuery
@_exported import TransitRealtime
@_exported import TransitRouting
@_exported import TransitStore

@_exported import class TransitSystem.Cancellation
