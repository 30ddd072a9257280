@_exported import TransitModel
