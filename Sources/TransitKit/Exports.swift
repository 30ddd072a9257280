@_exported import TransitExport
@_exported import TransitQueryKit
@_exported import TransitValidation
