// swift-tools-version: 6.0
import PackageDescription

// Targets are listed from the top down: each depends only on targets below it. Each names all that it imports, since
// a build recompiles a target only for changes in those that it names.
let package = Package(
    name: "transit",
    // The first with `Mutex` and `Atomic`. Keys need a 64-bit `Int`, which rules out watchOS.
    platforms: [.macOS(.v15), .iOS(.v18), .tvOS(.v18), .visionOS(.v2)],
    products: [
        .executable(name: "transit", targets: ["transit"]),
        .library(name: "TransitKit", targets: ["TransitKit"]),
        .library(name: "TransitQueryKit", targets: ["TransitQueryKit"]),
        .library(name: "TransitFoundation", targets: ["TransitFoundation"]),
    ],
    targets: [
        .executableTarget(name: "transit", dependencies: ["TransitCLI"]),
        .executableTarget(
            name: "transit-bench",
            dependencies: [
                "TransitQueryKit", "TransitRouting", "TransitBoards", "TransitLists", "TransitRealtime", "TransitQuery",
                "TransitTimetable", "TransitStore", "TransitModel", "TransitSystem",
            ]),
        .target(
            name: "TransitCLI",
            dependencies: [
                "TransitLayouts", "TransitConsole", "TransitKit", "TransitAnalysis", "TransitRouting", "TransitBoards",
                "TransitLists", "TransitRealtime", "TransitExport", "TransitValidation", "TransitQuery",
                "TransitTimetable", "TransitStore", "TransitRendering", "TransitModel", "TransitHTTP",
                "TransitHTTPServer", "TransitServer", "TransitSystem",
            ]),

        .target(
            name: "TransitServer",
            dependencies: ["TransitKit", "TransitRendering", "TransitHTTPServer", "TransitSystem"]),
        .target(
            name: "TransitLayouts",
            dependencies: [
                "TransitAnalysis", "TransitRouting", "TransitBoards", "TransitLists", "TransitRealtime",
                "TransitExport", "TransitValidation", "TransitCatalog", "TransitFares", "TransitHistory",
                "TransitQuery", "TransitTimetable", "TransitStore", "TransitRendering", "TransitModel",
            ]),
        .target(name: "TransitConsole", dependencies: ["TransitRendering", "TransitModel", "TransitSystem"]),
        .target(name: "TransitFoundation", dependencies: ["TransitQueryKit", "TransitQuery", "TransitModel"]),
        .target(
            name: "TransitKit",
            dependencies: [
                "TransitQueryKit", "TransitIsochrones", "TransitAnalysis", "TransitRouting", "TransitBoards",
                "TransitLists", "TransitRealtime", "TransitScenarios", "TransitExport", "TransitImport",
                "TransitValidation", "TransitStreetImport", "TransitCatalog", "TransitQuery", "TransitTimetable",
                "TransitStore", "TransitFeedIO", "TransitModel", "TransitCSV", "TransitHTTP", "TransitSystem",
            ]),

        .target(
            name: "TransitQueryKit",
            dependencies: [
                "TransitAnalysis", "TransitRouting", "TransitBoards", "TransitLists", "TransitRealtime", "TransitFares",
                "TransitHistory", "TransitQuery", "TransitTimetable", "TransitStore", "TransitModel", "TransitSQLite",
                "TransitSystem",
            ]),

        .target(
            name: "TransitIsochrones", dependencies: ["TransitRouting", "TransitModel", "TransitGEOS", "TransitSystem"]),
        .target(
            name: "TransitAnalysis",
            dependencies: ["TransitQuery", "TransitTimetable", "TransitStore", "TransitModel", "TransitSystem"]),
        .target(
            name: "TransitRouting",
            dependencies: [
                "TransitQuery", "TransitTimetable", "TransitStreets", "TransitStore", "TransitModel", "TransitSystem",
            ]),
        .target(
            name: "TransitBoards", dependencies: ["TransitQuery", "TransitTimetable", "TransitStore", "TransitModel"]),
        .target(
            name: "TransitLists",
            dependencies: [
                "TransitQuery", "TransitTimetable", "TransitStore", "TransitModel", "TransitSQLite", "TransitSystem",
            ]),
        .target(
            name: "TransitRealtime", dependencies: ["TransitQuery", "TransitTimetable", "TransitStore", "TransitModel"]),
        .target(
            name: "TransitScenarios",
            dependencies: [
                "TransitExport", "TransitQuery", "TransitStore", "TransitModel", "TransitSQLite", "TransitSystem",
            ]),
        .target(
            name: "TransitExport",
            dependencies: [
                "TransitQuery", "TransitTimetable", "TransitStore", "TransitFeedIO", "TransitModel", "TransitCSV",
                "TransitSQLite", "TransitSystem",
            ]),
        .target(
            name: "TransitImport",
            dependencies: [
                "TransitStore", "TransitFeedIO", "TransitModel", "TransitCSV", "TransitSQLite", "TransitSystem",
            ]),
        .target(
            name: "TransitValidation",
            dependencies: [
                "TransitFeedIO", "TransitModel", "TransitCSV", "TransitGEOS", "TransitSQLite", "TransitSystem",
            ]),
        .target(
            name: "TransitStreetImport",
            dependencies: [
                "TransitStreets", "TransitStore", "TransitModel", "TransitLinework", "TransitSystem", "CTransitOSM",
            ]),
        .target(
            name: "TransitCatalog",
            dependencies: ["TransitQuery", "TransitStore", "TransitModel", "TransitCSV", "TransitSystem"]),
        .target(name: "TransitFares", dependencies: ["TransitQuery", "TransitStore", "TransitModel"]),
        .target(
            name: "TransitHistory",
            dependencies: [
                "TransitQuery", "TransitTimetable", "TransitStore", "TransitModel", "TransitSQLite", "TransitSystem",
            ]),

        .target(
            name: "TransitQuery",
            dependencies: ["TransitTimetable", "TransitStore", "TransitModel", "TransitLinework", "TransitSystem"]),
        .target(
            name: "TransitTimetable",
            dependencies: ["TransitStreets", "TransitStore", "TransitModel", "TransitSQLite", "TransitSystem"]),
        .target(name: "TransitStreets", dependencies: ["TransitStore", "TransitModel", "TransitSystem"]),
        .target(
            name: "TransitStore", dependencies: ["TransitModel", "TransitSQLite", "TransitSystem", "CTransitUnicode"]),
        .target(
            name: "TransitFeedIO",
            dependencies: ["TransitModel", "TransitCSV", "TransitSystem", "CTransitZip", "CTransitVector"]),
        .target(
            name: "TransitRendering",
            dependencies: ["TransitModel", "TransitLinework", "TransitSystem", "CTransitAssets", "CTransitUnicode"]),
        .target(name: "TransitModel", dependencies: ["TransitSystem"]),

        .target(
            name: "TransitCSV", dependencies: ["TransitSystem", "CTransitVector"],
            linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS, .iOS, .tvOS, .visionOS]))]),
        .target(name: "TransitGEOS", dependencies: ["TransitSystem", "CTransitGEOS"]),
        .target(name: "TransitHTTP", dependencies: ["TransitSystem", "CTransitCurl"]),
        .target(name: "TransitSQLite", dependencies: ["CTransitSQLite"]),
        .target(name: "TransitHTTPServer", dependencies: ["TransitSystem", "CTransitMicroHTTPD"]),
        .target(name: "TransitLinework"),
        .target(name: "TransitSystem"),

        .target(name: "CTransitAssets", exclude: ["page", "pictures"]),
        .target(name: "CTransitCurl"),
        .target(name: "CTransitGEOS"),
        .target(name: "CTransitOSM"),
        .target(name: "CTransitMicroHTTPD"),
        .target(name: "CTransitZip"),
        .systemLibrary(name: "CTransitVector"),
        .systemLibrary(name: "CTransitSQLite", pkgConfig: "sqlite3", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CTransitUnicode", providers: [.apt(["libutf8proc-dev"])]),

        .target(
            name: "TestSupport", dependencies: ["TransitCLI", "TransitKit", "TransitSQLite"], path: "Tests/TestSupport"),
        .testTarget(name: "UnitTests", dependencies: ["TestSupport", "TransitGEOS"]),
        .testTarget(name: "KitTests", dependencies: ["TestSupport", "TransitFoundation"]),
        .testTarget(name: "EndToEndTests", dependencies: ["TestSupport"]),
    ],
    cxxLanguageStandard: .cxx17
)

// These only hand work to the modules below them, so optimising them gains nothing. It would cost most at the end of a
// build, where one module waits for the next. An app may not depend on a version of a package that has such a flag, so
// only `scripts/build` asks for it.
if Context.environment["TRANSIT_UNOPTIMISED_GLUE"] != nil {
    let glue = ["TransitCLI", "TransitServer", "TransitKit", "TransitQueryKit", "TransitHTTP"]
    for target in package.targets where glue.contains(target.name) {
        target.swiftSettings = [.unsafeFlags(["-Onone"])]
    }
}
