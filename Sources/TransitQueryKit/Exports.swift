@_exported import TransitModel

@_exported import class TransitSystem.Cancellation
