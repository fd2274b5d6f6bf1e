"""All that can be printed, as HTML and as PDF, and the charts that the screens share with it.

Documents        documents and ending, with charts; fitting chooses the size of type
Making the file  printer, which runs press in a process of its own; templating
"""
