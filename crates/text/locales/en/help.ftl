## Help

help-lead = ORI Inspector reads what a council publishes as open data, and tells you whether that is current, complete and rightly retracted. It changes nothing at the source.
help-find = How do I find my organisation?
help-find-answer = Type its name, code or website on the start page. If it has no feed of its own, you are offered OpenBesluitvorming. Next time it is at the top of the start page.
help-meeting = Is a meeting complete?
help-meeting-answer = Open it from the Overview or under Published. Above the agenda it says whether anything that it refers to is missing or retracted.
help-new = What has changed?
help-new-answer = See Published, Changes. “Not yet seen” has what came since you last looked there.
help-screen = Is anything public that should not be?
help-screen-answer = Under Checks, Screening, the documents are searched for BSNs and failed redactions. To do so before you publish, drop the files on this page.
help-gone = We retracted a document. Is it gone everywhere?
help-gone-answer = Paste its link or id under Retracted, Trace. You see where it still is, and get a request to send to each holder.
help-wrong = Something is wrong. Who must act?
help-wrong-answer = Each point on the Overview says so. Under Checks, Findings are the explanation, examples, a report and a letter to the supplier.
help-private = Where is my data?
help-private-answer = On this device. What is retracted is erased from your copy too; its id, the time and the reason stay. You make a backup under Technical, Feed.

## Glossary

glossary-title = Glossary
term-supplier = Supplier
means-feed = A public, numbered list of all that an organisation publishes, changes and retracts.
means-bronhouder = The organisation whose information it is, and its own feed.
means-aggregator = A service that collects the information of many organisations and publishes it again.
means-national = The national aggregator. It also has organisations without a feed of their own.
means-supplier = The company behind the council information system.
means-copy = What ORI Inspector has read of a feed, kept on this device. “Up to date” means that it has all that the feed has, not that the feed is current.
means-current-up-to = Up to when the feed says that it has taken in an organisation's information (laatstBijgewerkt).
means-behind = The feed has taken in nothing of an organisation for over { $threshold }.
means-retracted = No longer published: deleted or redacted.
means-deleted = Retracted, while the old versions stay in the feed's history (delete).
means-redacted = Retracted, and the old versions must go too, as with personal data (redact).
means-trace = To find out, in every feed that copies it, whether a retracted document is really gone.
means-chain = The feeds that read each other, from the bronhouder to the last aggregator.
means-leak = Retracted content or personal data that is still public.
means-findings = Points on which a feed does not keep to the standard, or that are worth a look.
means-unchecked = Nothing is known about it. That is not the same as in order.
means-id = The number or code of a meeting or document in the source system (bronidentificatie).
means-record = One line of a feed: one publication, change or retraction.
means-origin = The feed or the supplier from which an aggregator gets an organisation's information (herkomst).
means-service-document = The feed's description of itself: its organisations, addresses and licence.
means-snapshot = All that is published now, without the history.
means-cursor = The code with which a reader goes on where it had stopped.
