import TransitKit

extension TestFeed {
    /// A feed in which validation finds nothing, on `ValidationOptions.may11`.
    package static var sound: TestFeed {
        TestFeed([
            "calendar.txt": calendar("daily,1,1,1,1,1,1,1,20260101,20261231"),
            "feed_info.txt": """
            feed_publisher_name,feed_publisher_url,feed_lang,feed_start_date,feed_end_date,feed_version,feed_contact_email
            Example,https://example.org,en,20260101,20261231,1,a@example.org

            """,
        ])
    }

    package func appending(_ rows: String, to file: String) -> TestFeed {
        var feed = self
        feed.files[file, default: []] += rows.utf8
        return feed
    }

    package func validated(with options: ValidationOptions = .may11) throws -> ValidationReport {
        let folder = try TemporaryFolder()
        return try withExtendedLifetime(folder) { try FeedValidator(options: options).validate(write(in: folder)) }
    }
}

extension ValidationOptions {
    /// The sound feed has no shapes, since they would have to follow each test's changes to its stops and trips.
    package static var may11: ValidationOptions {
        var options = ValidationOptions(date: CivilDate("2026-05-11").map(Day.date) ?? .today)
        options.ignoredCodes = ["missing_recommended_file"]
        return options
    }
}

extension ValidationReport {
    package var counts: [String: Int] { Dictionary(uniqueKeysWithValues: findings.map { ($0.code, $0.count) }) }

    package subscript(code: String) -> Finding? { findings.first { $0.code == code } }
}
