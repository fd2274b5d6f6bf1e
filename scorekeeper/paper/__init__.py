"""All that can be printed, as HTML and as PDF, and the charts that the screens share with it.

Documents        documents, album and ending; fitting chooses the size of type
Charts           chart, bars
Making the file  printer, which runs press in a process of its own; templating
"""
