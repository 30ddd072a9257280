@_exported import TransitCatalog
@_exported import TransitExport
@_exported import TransitQueryKit
@_exported import TransitScenarios
@_exported import TransitValidation
