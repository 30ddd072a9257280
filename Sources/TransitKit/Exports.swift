@_exported import TransitQueryKit
