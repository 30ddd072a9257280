// Nearly every file of the tool names rows and how they look.
@_exported import TransitModel
@_exported import TransitRendering
